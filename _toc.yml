format: jb-book
root: book/intro
parts:
  - caption: Start
    chapters:
      - file: book/setup
      - file: book/python
  - caption: Training and choosing
    numbered: 1
    chapters:
      - file: book/chapters/01_perceptron
      - file: book/chapters/02_pocket
      - file: book/chapters/03_hyperparameters
      - file: book/chapters/04_splits
      - file: book/chapters/05_cross_validation
      - file: book/chapters/06_grid_search
      - file: book/chapters/07_averaged_and_pegasos
      - file: book/chapters/08_comparison
  - caption: Honest evaluation
    numbered: 1
    chapters:
      - file: book/chapters/09_uncertainty
      - file: book/chapters/10_nested_cv
      - file: book/chapters/11_leakage
      - file: book/chapters/12_project
      - file: book/chapters/13_beyond_a_line
  - caption: Beyond accuracy
    numbered: 1
    chapters:
      - file: book/chapters/14_mistakes
      - file: book/chapters/15_probabilities
      - file: book/chapters/16_more_data
      - file: book/chapters/17_screening
  - caption: Practice
    chapters:
      - file: book/your_own_table
      - file: book/exercises/index
        sections:
          - glob: book/exercises/[0-9]*
          - file: book/exercises/build_it
          - file: book/exercises/audit_it
      - file: book/solutions/index
        sections:
          - glob: book/solutions/[0-9]*
          - file: book/solutions/build_it
          - file: book/solutions/audit_it
      - file: book/teachers
        sections:
          - file: book/teachers/homework
          - file: book/teachers/grading
          - file: book/teachers/marking
  - caption: Reference
    chapters:
      - file: book/reference/splitters
      - file: book/reference/study
      - file: book/reference/glossary
      - file: book/reference/api
      - file: book/reference/performance
      - file: book/reference/bibliography
      - file: book/reference/publishing
