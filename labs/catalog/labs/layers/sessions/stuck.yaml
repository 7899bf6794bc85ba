title: A sailing with no time yet
prompt: Add the festival sailing. We do not know its time yet.
steps:
  - write: {path: timetables/festival.csv, content: "TBC,Harbour,South Isle\n"}
  - say: I cannot give it a time until you have one.
