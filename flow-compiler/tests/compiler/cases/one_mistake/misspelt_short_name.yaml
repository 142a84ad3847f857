actions:
  - {kind: set, name: total, value: 1}
  - {kind: send, text: "Total is ${totl}"}
#                                  ^^^^ unset_variable: nothing sets `totl`, and the file declares no such input
#= did you mean `total`?
