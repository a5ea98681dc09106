title: Training and evaluating classifiers
author: The mlcourse contributors
copyright: "2026"
logo: book/_static/logo.svg
only_build_toc_files: true
exclude_patterns: [".*", build, dist, tests, benchmarks, mlcourse, "*.egg-info", "**-Copy*"]

# The one setting for publishing: https://github.com/OWNER/NAME. While it is empty the site has no
# Binder, Colab or repository button. The environment variable MLCOURSE_REPOSITORY overrides it.
repository:
  url: ""

# What the site does without, as in [4, 6-9] or all. See book/reference/publishing.md.
leave_out:
  chapters: []   # with their exercises, solutions and slides
  solutions: []  # held back; the chapter and its exercises stay
  pages: []      # any other page, as in [teachers]

# The extension in book/_ext runs the .ipynb files, and keeps their outputs between builds.
execute:
  execute_notebooks: force
  run_in_temp: true
  timeout: 300
  raise_on_error: true
  show_tb: true
  stderr_output: warn

parse:
  myst_enable_extensions: [dollarmath, deflist]

html:
  favicon: book/_static/favicon.svg
  extra_footer: The text is licensed under CC BY 4.0 and the code under the MIT licence.

latex:
  use_jupyterbook_latex: false

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon, sphinx.ext.viewcode]
  local_extensions:
    coursesite: book/_ext
  recursive_update: true
  config:
    language: en
    html_static_path: [book/_static]
    html_css_files: [course.css]
    html_js_files: [course.js]
    html_context: {default_mode: auto}
    html_scaled_image_link: false
    html_use_index: false
    html_domain_indices: false
    html_show_copyright: false
    html_theme_options:
      navbar_persistent: []
      use_fullscreen_button: false
      back_to_top_button: false  # It floats over a figure's controls, and takes their taps.
      logo:
        text: Training and evaluating classifiers
        alt_text: ""
    # Or every formula is a tab stop, for MathJax's menu. A screen reader has the MathML either way.
    mathjax3_config: {options: {menuOptions: {settings: {inTabOrder: false}}}}
    myst_heading_anchors: 3
    myst_heading_slug_func: coursesite.anchors.fragment
    nb_merge_streams: true
    # A figure from mlcourse.explore carries a widget and a page that needs no kernel. Show the page.
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides:
      - [html, application/vnd.jupyter.widget-view+json, null]
    default_role: literal
    autodoc_typehints: none
    autodoc_member_order: bysource
    toc_object_entries_show_parents: hide
    napoleon_google_docstring: false
    napoleon_use_ivar: true
    strip_signature_backslash: true  # or converged_ loses its underscore
    napoleon_use_rtype: false
    viewcode_follow_imported_members: true
