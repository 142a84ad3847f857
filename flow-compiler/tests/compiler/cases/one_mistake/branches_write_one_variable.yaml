actions:
  - kind: Parallel
    branches:
      - actions:
          - {kind: SetVariable, variable: Local.total, value: 1}
      - actions:
          - {kind: SendActivity, activity: hello}
          - {kind: SetVariable, variable: Local.total, value: 2}
#                  ^^^^^^^^^^^ write_conflict: two branches of one `Parallel` write `Local.total`
#= give each branch a variable of its own, and put them together after the `Parallel`
