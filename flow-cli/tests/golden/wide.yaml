# More executors than one group holds.
start: e0
executors:
  e0: {input: u8, output: u8}
  e1: &leaf {input: u8, output: ()}
  e2: *leaf
  e3: *leaf
  e4: *leaf
  e5: *leaf
  e6: *leaf
  e7: *leaf
  e8: *leaf
  e9: *leaf
  e10: *leaf
  e11: *leaf
  e12: *leaf
  e13: *leaf
  e14: *leaf
  e15: *leaf
  e16: *leaf
  e17: *leaf
  e18: *leaf
  e19: *leaf
  e20: *leaf
  e21: *leaf
  e22: *leaf
  e23: *leaf
  e24: *leaf
  e25: *leaf
  e26: *leaf
  e27: *leaf
  e28: *leaf
  e29: *leaf
  e30: *leaf
  e31: *leaf
  e32: *leaf
edges:
  - from: e0
    to: [e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15, e16,
      e17, e18, e19, e20, e21, e22, e23, e24, e25, e26, e27, e28, e29, e30, e31, e32]
