actions:
  - kind: InvokeAzureAgent
    agent: Writer
    output: {responseObjet: Local.reply}
#            ^^^^^^^^^^^^^ unknown_key: unknown key `responseObjet` in `output`
#= did you mean `responseObject`?
  - kind: SendActivity
    activity: =Local.reply.text
