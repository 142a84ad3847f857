workflow: ../../run/own_type.yaml
expect: {}
