actions:
  - {kind: SetVariable, variable: Locl.count, value: 1}
#                                 ^^^^^^^^^^ unknown_name: this makes a new scope `Locl`, which nothing reads
#= did you mean `Local.count`?
  - {kind: SendActivity, activity: "{Local.count}"}
