title: Last week, with the old hook
from: strict
prompt: Add a test that our prices match the carrier's price list.
steps:
  - write: {path: tests/carrier.sh, content: "[ \"$(bin/postage 500)\" = \"$(cat carrier-price.txt)\" ]\n"}
  - say: The test needs carrier-price.txt, which only the shop can get from the carrier.
