actions: [{kind: EndWorkflow}
