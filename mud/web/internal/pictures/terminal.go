package main

import (
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
)

const columns, rows = 80, 28

// A terminal is a telnet client in a tmux of its own.
type terminal struct{ socket string }

func openTerminal(scratch, port string) terminal {
	t := terminal{filepath.Join(scratch, "tmux")}
	t.tmux("new-session", "-d", "-x", strconv.Itoa(columns), "-y", strconv.Itoa(rows),
		"env", "TERM=xterm-256color", "telnet", "127.0.0.1", port)
	return t
}

func (t terminal) tmux(args ...string) string {
	return run("tmux", append([]string{"-u", "-S", t.socket, "-f", os.DevNull}, args...)...)
}

func (t terminal) close() { _ = exec.Command("tmux", "-S", t.socket, "kill-server").Run() }

func (t terminal) capture() string { return t.tmux("capture-pane", "-p", "-e") }

// answer types a line, and waits until the screen has changed and ends with the next prompt.
func (t terminal) answer(line, nextPrompt string) {
	before := t.history()
	t.tmux("send-keys", "-l", line+"\r")
	t.await(before, nextPrompt)
}

func (t terminal) history() string { return strings.TrimSpace(t.tmux("capture-pane", "-p", "-S", "-")) }

func (t terminal) await(before, prompt string) {
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		screen := t.history()
		if screen != before && strings.HasSuffix(screen, "\n"+prompt) {
			return
		} else if time.Now().After(deadline) {
			check(fmt.Errorf("telnet never showed %q:\n%s", prompt, screen))
		}
	}
}

func (t terminal) signUp(name string) {
	t.await("", "Name:")
	t.answer(name, "New password:")
	t.answer(password, "Repeat password:")
	t.answer(password, ">")
}

func (t terminal) do(command string) { t.answer(command, ">") }

// photograph draws a captured screen, with its colours, in a window frame.
func photograph(tab *chromium.Tab, screen string) []byte {
	const page = `<body style="margin:0;background:#16161a;color:#ddd"><div style="width:fit-content">
		<div style="padding:6px;background:#2c2c33;color:#aaa;font:13px sans-serif;text-align:center">telnet</div>
		<pre style="width:%dch;margin:0;padding:12px 16px;font:15px/18px 'DejaVu Sans Mono',monospace">%s</pre></div>`
	tab.Visit("about:blank")
	tab.Eval("document.documentElement.innerHTML = " + chromium.Quote(fmt.Sprintf(page, columns, colourToHTML(screen))))
	var width, height int
	_, err := fmt.Sscan(tab.Eval(`(box => box.offsetWidth + " " + box.offsetHeight)(document.body.firstChild)`), &width, &height)
	check(err)
	tab.Eval(`document.documentElement.style.overflow = "hidden"`)
	tab.Screen(width, height, "dark")
	return tab.Screenshot()
}

// colourToHTML follows the colour codes that tmux writes for a 256-colour screen.
func colourToHTML(screen string) string {
	code := regexp.MustCompile(`\x1b\[([0-9;]*)m`)
	var fore, back, weight string
	return "<span>" + code.ReplaceAllStringFunc(html.EscapeString(screen), func(sequence string) string {
		for numbers := strings.Split(sequence[2:len(sequence)-1], ";"); len(numbers) > 0; numbers = numbers[1:] {
			switch n := numbers[0]; {
			case n == "0" || n == "":
				fore, back, weight = "", "", ""
			case n == "1":
				weight = "bold"
			case n == "39":
				fore = ""
			case n == "49":
				back = ""
			case n == "38" && len(numbers) > 2 && numbers[1] == "5":
				fore, numbers = xterm(numbers[2]), numbers[2:]
			case n == "48" && len(numbers) > 2 && numbers[1] == "5":
				back, numbers = xterm(numbers[2]), numbers[2:]
			default:
				check(fmt.Errorf("cannot draw the colour code %q", sequence))
			}
		}
		return fmt.Sprintf(`</span><span style="color:%s;background:%s;font-weight:%s">`, fore, back, weight)
	}) + "</span>"
}

// xterm returns one of the colours 16 to 255: a cube of six steps, then greys.
func xterm(number string) string {
	n, err := strconv.Atoi(number)
	if err != nil || n < 16 || n > 255 {
		check(fmt.Errorf("cannot draw colour %s", number))
	}
	if n >= 232 {
		return fmt.Sprintf("rgb(%[1]d %[1]d %[1]d)", 8+10*(n-232))
	}
	steps := [6]int{0, 95, 135, 175, 215, 255}
	n -= 16
	return fmt.Sprintf("rgb(%d %d %d)", steps[n/36], steps[n/6%6], steps[n%6])
}
