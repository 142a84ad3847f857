actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - {kind: HttpRequestAction, url: "https://example.com/{Local.total}"}
#                                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ invalid_value: this is not a template, so its braces would stay as they are
#= write the formula `=$"https://example.com/{Local.total}"`
