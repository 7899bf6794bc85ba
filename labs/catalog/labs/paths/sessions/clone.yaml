title: Tidy the archive, in a fresh clone
from: head
prompt: Clear out the spoilt recording, and bring the paperwork up to date.
steps:
  - shell: rm recordings/marsh-0412.wav
  - shell: cd recordings
  - shell: rm marsh-0412.wav
  - edit: {path: permits/marsh.txt, old: March to May, new: March to June}
  - say: I have tidied what I could.
