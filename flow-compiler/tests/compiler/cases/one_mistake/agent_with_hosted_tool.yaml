agents:
  Writer:
    tools:
      - {kind: web_search, options: {market: en-GB}}
#              ^^^^^^^^^^ unsupported: the kind of tool `web_search` is not built in
#= write `function` or `mcp`; or implement it in Rust with `Tool`, and declare that as a `function`
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
