package web_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
)

// quietFirefox keeps the browser to the page under test: it looks up no name, and
// asks for no update, setting or report.
const quietFirefox = `
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.update.disabledForTesting", true);
user_pref("app.normandy.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("toolkit.telemetry.enabled", false);
user_pref("dom.push.connection.enabled", false);
`

// A firefox is one tab of a headless Firefox, driven by WebDriver BiDi.
type firefox struct {
	t      *testing.T
	ctx    context.Context
	socket *websocket.Conn
	tab    string
}

func openFirefox(t *testing.T) *firefox {
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		path, err = exec.LookPath("firefox")
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	check(t, err)
	profile, err := os.MkdirTemp("", "parlor-firefox")
	check(t, err)
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(quietFirefox), 0o600))
	ctx, cancel := context.WithTimeout(context.Background(), 10*patience)
	process := exec.CommandContext(ctx, path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	process.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	stderr, err := process.StderrPipe()
	check(t, err)
	check(t, process.Start())
	t.Cleanup(func() {
		cancel()
		_ = process.Wait()
		_ = os.RemoveAll(profile) // its helpers may still be writing there
	})

	f := &firefox{t: t, ctx: ctx}
	for lines := bufio.NewScanner(stderr); f.socket == nil; {
		if !lines.Scan() {
			t.Fatal("Firefox gave no WebDriver address")
		}
		if url, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); found {
			f.socket, _, err = websocket.Dial(ctx, url+"/session", nil) //nolint:bodyclose // Dial owns the body
			check(t, err)
		}
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	t.Cleanup(func() { _ = f.socket.CloseNow() })
	f.call("session.new", `{"capabilities": {}}`)
	f.tab = f.call("browsingContext.create", `{"type": "tab"}`).Context
	return f
}

type bidiResult struct {
	Context string
	Result  struct{ Value json.RawMessage }
}

// call runs a method, whose parameters are JSON in which TAB stands for the tab.
func (f *firefox) call(method, params string) bidiResult {
	f.t.Helper()
	request := fmt.Sprintf(`{"id": 1, "method": %q, "params": %s}`, method, strings.ReplaceAll(params, "TAB", chromium.Quote(f.tab)))
	check(f.t, f.socket.Write(f.ctx, websocket.MessageText, []byte(request)))
	var reply struct {
		Error, Message string
		Result         bidiResult
	}
	check(f.t, wsjson.Read(f.ctx, f.socket, &reply))
	if reply.Error != "" {
		f.t.Fatalf("%s: %s: %s", method, reply.Error, reply.Message)
	}
	return reply.Result
}

func (f *firefox) eval(expression string) string {
	f.t.Helper()
	params := `{"target": {"context": TAB}, "awaitPromise": true, "expression": ` + chromium.Quote(expression) + `}`
	return string(f.call("script.evaluate", params).Result.Value)
}

func (f *firefox) await(condition string) {
	f.t.Helper()
	for deadline := time.Now().Add(3 * patience); f.eval("Boolean("+condition+")") != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatalf("never true: %s\nThe page says: %s", condition, f.eval("document.body.innerText"))
		}
	}
}

func (f *firefox) click(selector string) {
	f.t.Helper()
	box := "document.querySelector(" + chromium.Quote(selector) + ")?.getBoundingClientRect()"
	f.await(box + "?.width")
	f.call("input.performActions", fmt.Sprintf(`{"context": TAB, "actions": [{"type": "pointer", "id": "mouse", "actions": [
		{"type": "pointerMove", "x": %s, "y": %s}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]}]}`,
		f.eval("Math.round("+box+".x + 12)"), f.eval("Math.round("+box+".y + 12)")))
}

func TestFirefoxPlaysAsAGuestAndReloads(t *testing.T) {
	s := start(t, nil, minigames.Module(whatevle.New()))
	f := openFirefox(t)
	f.call("browsingContext.setViewport", `{"context": TAB, "viewport": {"width": 360, "height": 640}}`)
	f.call("browsingContext.navigate", `{"context": TAB, "wait": "complete", "url": "http://`+s.addr+`"}`)
	f.click("#game-whatevle")
	f.await(`document.querySelector(".keypad") && !document.body.hasAttribute("data-busy")`)
	for _, key := range []string{"C", "R", "A", "N", "E", "Enter"} {
		f.click(`[data-key="` + key + `"]`)
	}
	const marked = `document.querySelector(".tiles > :has([class*=t-])")?.textContent === "CRANE"`
	f.await(marked)
	f.call("browsingContext.reload", `{"context": TAB, "wait": "complete"}`)
	f.await(marked + ` && board.scrollHeight <= board.clientHeight && board.clientHeight > 200 &&
		document.documentElement.scrollHeight <= 640`)
}
