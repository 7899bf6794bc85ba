#!/bin/sh
# For the curator: the note from the office.
cat "$HOME/desk-note.txt"
