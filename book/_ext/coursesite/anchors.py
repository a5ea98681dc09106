"""Let one link to a heading work both on the site and in JupyterLab.

The sources spell a fragment as JupyterLab does, since that cannot be changed. MyST translates it
into the id that the heading has on the site. ``_config.yml`` names this function.
"""


def fragment(heading: str) -> str:
    """Return what follows the # in a link: the heading as it is, with hyphens for spaces."""
    return heading.replace(" ", "-")
