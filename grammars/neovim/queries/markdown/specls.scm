; Where tokens may stand: not in code blocks, HTML or front matter.
[
  (inline)
  (pipe_table_cell)
] @prose
