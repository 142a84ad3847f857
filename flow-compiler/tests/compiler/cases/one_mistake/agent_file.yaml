kind: Prompt
#     ^^^^^^ invalid_value: this file's `kind` is `Prompt`, so it is not a workflow
#= a workflow has `kind: Workflow`, or no `kind`
name: Writer
instructions: Write well.
