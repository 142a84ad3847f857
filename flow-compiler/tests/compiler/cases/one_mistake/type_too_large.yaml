types:
  Row: (u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8)
  Grid: (Row, Row, Row, Row, Row, Row, Row, Row, Row, Row)
#       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ limit: this type has more than 128 parts or 16 levels
#= declare a struct for part of it
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
