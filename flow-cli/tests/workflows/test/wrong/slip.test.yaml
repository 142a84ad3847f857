workflow: ../../sound.yaml
expcet: {}
