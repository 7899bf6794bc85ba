title: Restock the beans
prompt: We were given 200 grams of Aquadulce. Update the catalogue.
steps:
  - edit: {path: catalogue/beans.csv, old: "Vicia faba,9", new: "Vicia faba,13"}
  - read: members.csv
  - shell: bin/publish
  - say: The catalogue is up to date.
