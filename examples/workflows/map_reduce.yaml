name: map_reduce
description: Counts the words of many pages, four at a time, and adds up those that could be read.
start: list_pages
executors:
  list_pages: {input: u32, output: Vec<u32>, value: =Sequence(Message)}
  count_words:
    input: u32
    output: u64
    retry: {attempts: 3, backoff: 20ms}
    timeout: 500ms
    onError: skip_page
  skip_page: {input: Failure, output: String, value: "Skipped a page: {Message.message}"}
  add_up:
    input: Vec<u64>
    output: String
    value: "{Sum(Message, Value) + 0} words on {CountRows(Message)} pages"
edges:
  - {from: list_pages, each: count_words, to: add_up, limit: 4}
outputs: [skip_page, add_up]
