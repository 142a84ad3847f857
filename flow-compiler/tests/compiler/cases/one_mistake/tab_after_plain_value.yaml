start: a
executors:
  a:
    input: u8
	output: u8
#< syntax: invalid YAML: while scanning a plain scalar, found a tab
#= indent with spaces, not tabs
outputs: [a]
