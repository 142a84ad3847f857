expect: {}
