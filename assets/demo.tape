# The README's picture. From the project's root: cargo build --release && vhs assets/demo.tape
Output assets/demo.gif
Set FontFamily "DejaVu Sans Mono"
Set FontSize 18
Set Width 920
Set Height 560
Set Padding 0
Set Framerate 24
Set CursorBlink false
Set Theme { "background": "#1c1c1c", "foreground": "#e4e4e4" }

Hide
Type "stty cols 80 rows 24; target/release/heapstep"
Enter
Sleep 1s
Type "speed 6"
Enter
Type "load 80 60 70 30 50 40 20 10"
Enter
Sleep 500ms
Show
Sleep 1s
Type "insert 90"
Sleep 500ms
Enter
Sleep 5.5s
Type "pop"
Sleep 500ms
Enter
Sleep 8s
