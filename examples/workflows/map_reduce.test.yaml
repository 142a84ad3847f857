scenarios:
  the counts of all pages are added up:
    input: 3
    executors:
      count_words: [10, 20, 30]
    expect:
      outputs: [60 words on 3 pages]

  a page that fails three times is left out:
    input: 1
    executors:
      count_words: [{$error: busy}, {$error: busy}, {$error: gone}]
    expect:
      outputs: ["Skipped a page: gone", "0 words on 0 pages"]
