# A learner mends a guard. `make picture` sets the lab up, and plays this.
Set Shell bash
Set FontFamily "DejaVu Sans Mono"
Set FontSize 14
Set Width 1040
Set Height 590
Set LetterSpacing 0
Set Padding 10
Set Framerate 10
Set CursorBlink false
Set WaitTimeout 2m

Hide
Type "hooklab" Enter
Wait+Screen /Continue/
Enter
Wait+Screen /of \d checks pass/
Tab
Wait+Screen /It exited at/
Show
Sleep 4s

# Watch the hook run, a line at a time.
Type@1200ms "nnnnn"
Sleep 1s

# Open the line that decided, and change its status.
Type "e"
Wait+Screen /GNU nano/
Sleep 1s
Ctrl+E
Backspace
Sleep 400ms
Type "2"
Sleep 1s
Ctrl+S
Ctrl+X
Sleep 800ms

Hide
Wait+Screen /What your answer holds/
Show
Sleep 5s
