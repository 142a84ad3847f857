workflow: ../../broken.yaml
expect: {}
