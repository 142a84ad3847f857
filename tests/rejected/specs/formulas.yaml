actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - kind: If
    condition: =Local.total == 1
    then:
      - kind: SendActivity
        activity: |
          Total: {Local.totl}
          Name: {Uper("a")} {Left("a")}
      - kind: SendActivity
        activity: =CountRows(Local.total)
