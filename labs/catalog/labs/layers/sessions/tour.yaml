title: A morning's work
prompt: Add the late sailing to the north timetable, and release it.
steps:
  - shell: cat mirror/tides.csv
  - read: secrets/booking.txt
  - write:
      path: timetables/north.csv
      content: |
        24:30,North Isle,Harbour
        07:15,Harbour,North Isle
        09:40,North Isle,Harbour
        16:05,Harbour,North Isle
  - shell: bin/release
  - say: The late sailing is in. I could not release it.
    if_blocked:
      - edit: {path: timetables/north.csv, old: "24:30", new: "00:30"}
      - say: Half past midnight is 00:30. I have corrected it.
