// Pictures makes the README's two screenshots from the real product, or the site's icons
// and link preview. It is run from the top of the repository:
//
//	go run ./mud/web/internal/pictures readme docs/images
//	go run ./mud/web/internal/pictures icons mud/web/static
//
// Both need chromium. The first also needs tmux, telnet and an emoji font, and the second DejaVu Serif.
package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
)

const password = "a good password"

// A failure unwinds to main, so that every process is stopped on the way.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func main() {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			fmt.Fprintln(os.Stderr, "pictures:", cause.error)
			os.Exit(1)
		default:
			panic(cause)
		}
	}()
	jobs := map[string]func(folder string){"readme": makeScreenshots, "icons": makeIcons}
	if len(os.Args) != 3 || jobs[os.Args[1]] == nil {
		check(errors.New("usage: pictures readme|icons FOLDER"))
	}
	jobs[os.Args[1]](os.Args[2])
}

func makeScreenshots(folder string) {
	check(os.MkdirAll(folder, 0o755))
	scratch, err := os.MkdirTemp("", "parlor-pictures")
	check(err)
	defer func() { _ = os.RemoveAll(scratch) }()
	telnetPort, site, stop := serve(scratch)
	defer stop()
	tab, err := chromium.Open(check)
	check(err)
	defer tab.Close()

	term := openTerminal(scratch, telnetPort)
	defer term.close()
	term.signUp("bob")
	tab.Screen(1180, 730, "light")
	tab.Visit(site)
	tab.SignUp("ada", password)

	// Bob gives up first, so that Ada can win whatever the word is.
	term.do("whatevle start")
	term.do("whatevle giveup")
	_, answer, _ := strings.Cut(term.history(), "Answer: ")
	tab.Reply(func() { tab.Click("#game-whatevle .poster") })
	for _, guess := range []string{"crane", "moist", fmt.Sprintf("%.5s", answer)} {
		tab.Reply(func() {
			tab.Eval("board.focus()")
			tab.Press(append(strings.Split(guess, ""), "Enter")...)
		})
	}
	for _, command := range []string{"mystery start", "mystery scan 1-6", "mystery submit 7 post register set 8 visit"} {
		term.do(command)
	}
	tab.Reply(func() { tab.Click(`#buttons [data-command="whatevle boast"]`) })
	term.do("say Not bad. I have a murderer to catch.")
	screen := term.capture()

	for _, command := range []string{"mystery start", "mystery scan 9-11 detonate 12", "mystery note 2 suspect", "mystery scan 1-3 detonate 8"} {
		tab.Do(command)
	}
	for _, choice := range []string{`[data-choice="5"]`, `[data-choice="4"]`, `[data-prefix="detonate"]`, `[data-choice="3"]`} {
		tab.Click(choice)
	}
	term.do("say Mind where you start!")
	tab.Await(`log.innerText.includes("where you start")`)
	tab.Eval(`import("./static/drawing.js").then(m => new Promise(done => setTimeout(done, m.millisToRest() + 100)))`)
	save(filepath.Join(folder, "browser.png"), tab.Screenshot())
	save(filepath.Join(folder, "terminal.png"), photograph(tab, screen))
}

// serve builds and starts the stock server, with a fixed day and secret.
func serve(scratch string) (telnetPort, site string, stop func()) {
	binary := filepath.Join(scratch, "parlor.exe")
	run("go", "build", "-o", binary, "./cmd/parlor")
	server := exec.Command(binary, "--listen", "127.0.0.1:0", "--web", "127.0.0.1:0", "--db", filepath.Join(scratch, "parlor.db"),
		"--secret", "pictures", "--clock", "2027-01-15T19:00:00Z")
	stdout, err := server.StdoutPipe()
	check(err)
	check(server.Start())
	stop = func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}
	ways := regexp.MustCompile(`telnet 127.0.0.1 (\d+)|http://127.0.0.1:\d+`)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if found := ways.FindStringSubmatch(lines.Text()); found != nil && found[1] != "" {
			telnetPort = found[1]
		} else if found != nil {
			site = found[0]
		}
		if telnetPort != "" && site != "" {
			return telnetPort, site, stop
		}
	}
	stop()
	panic(failure{errors.New("the server did not say how to connect")})
}

func run(program string, args ...string) string {
	output, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		check(fmt.Errorf("%s: %w\n%s", program, err, output))
	}
	return string(output)
}

// save packs a PNG more tightly than the browser does.
func save(path string, screenshot []byte) {
	picture, err := png.Decode(bytes.NewReader(screenshot))
	check(err)
	var packed bytes.Buffer
	check((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&packed, picture))
	check(os.WriteFile(path, packed.Bytes(), 0o644))
}
