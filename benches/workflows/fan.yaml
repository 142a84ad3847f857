name: fan
start: source
executors:
  source: &adder {input: u64, output: u64}
  b1: *adder
  b2: *adder
  b3: *adder
  b4: *adder
  b5: *adder
  b6: *adder
  b7: *adder
  b8: *adder
  b9: *adder
  b10: *adder
  b11: *adder
  b12: *adder
  b13: *adder
  b14: *adder
  b15: *adder
  b16: *adder
  b17: *adder
  b18: *adder
  b19: *adder
  b20: *adder
  b21: *adder
  b22: *adder
  b23: *adder
  b24: *adder
  b25: *adder
  b26: *adder
  b27: *adder
  b28: *adder
  b29: *adder
  b30: *adder
  b31: *adder
  b32: *adder
  b33: *adder
  b34: *adder
  b35: *adder
  b36: *adder
  b37: *adder
  b38: *adder
  b39: *adder
  b40: *adder
  b41: *adder
  b42: *adder
  b43: *adder
  b44: *adder
  b45: *adder
  b46: *adder
  b47: *adder
  b48: *adder
  b49: *adder
  b50: *adder
  b51: *adder
  b52: *adder
  b53: *adder
  b54: *adder
  b55: *adder
  b56: *adder
  b57: *adder
  b58: *adder
  b59: *adder
  b60: *adder
  b61: *adder
  b62: *adder
  b63: *adder
  b64: *adder
  join: {input: Vec<u64>, output: u64}
edges:
  - from: source
    to: &branches [b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11, b12, b13, b14, b15, b16, b17,
      b18, b19, b20, b21, b22, b23, b24, b25, b26, b27, b28, b29, b30, b31, b32, b33, b34, b35,
      b36, b37, b38, b39, b40, b41, b42, b43, b44, b45, b46, b47, b48, b49, b50, b51, b52, b53,
      b54, b55, b56, b57, b58, b59, b60, b61, b62, b63, b64]
  - {from: *branches, to: join}
outputs: [join]
