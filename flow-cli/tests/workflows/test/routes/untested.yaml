actions: [{kind: EndWorkflow}]
