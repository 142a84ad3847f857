```yaml
#< syntax: invalid YAML: unexpected character: ``'
#= this is a Markdown fence; remove it and its partner
start: a
executors:
  a: {input: u8, output: u8}
outputs: [a]
```
