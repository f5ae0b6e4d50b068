// Package chromium drives one tab of a headless Chromium over the DevTools
// protocol, for the browser tests and the README's pictures.
package chromium

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// patience bounds every step. It is long because only a failure waits it out.
const patience = time.Minute

// Find returns the path of a Chromium on PATH.
func Find() (string, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("chromium is not on PATH")
}

// A Tab is a browser with one page. It is not safe for concurrent use.
type Tab struct {
	// Complaints holds the page's uncaught errors, failed loads and breaches of
	// its content security policy.
	Complaints []string

	fail      func(error)
	process   *exec.Cmd
	profile   string
	socket    *websocket.Conn
	session   string
	calls     int
	touch     bool
	lastPress Box
}

// Params are the arguments of a DevTools method.
type Params map[string]any

// Open starts a browser. From then on any error goes to fail, which must not return.
func Open(fail func(error), flags ...string) (*Tab, error) {
	path, err := Find()
	if err != nil {
		return nil, err
	}
	t := &Tab{fail: fail}
	if t.profile, err = os.MkdirTemp("", "parlor-chromium"); err != nil {
		return nil, err
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-lcd-text",
		"--remote-debugging-port=0", "--user-data-dir=" + t.profile,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it will not start as root otherwise
	}
	t.process = exec.Command(path, append(append(args, flags...), "about:blank")...)
	if err := t.start(); err != nil {
		t.Close()
		return nil, fmt.Errorf("starting %s: %w", path, err)
	}
	return t, nil
}

func (t *Tab) start() error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	stderr, err := t.process.StderrPipe()
	if err != nil {
		return err
	}
	if err := t.process.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { stderr.Close() })()
	var said []string
	for lines := bufio.NewScanner(stderr); lines.Scan(); said = append(said, lines.Text()) {
		if url, found := strings.CutPrefix(lines.Text(), "DevTools listening on "); found {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return t.attach(ctx, url)
		}
	}
	return fmt.Errorf("it gave no DevTools address: %s", strings.Join(said, "\n"))
}

func (t *Tab) attach(ctx context.Context, url string) (err error) {
	if t.socket, _, err = websocket.Dial(ctx, url, nil); err != nil {
		return err
	}
	t.socket.SetReadLimit(-1)
	var ids struct{ TargetID, SessionID string }
	if err := t.call("Target.createTarget", Params{"url": "about:blank"}, &ids); err != nil {
		return err
	}
	if err := t.call("Target.attachToTarget", Params{"targetId": ids.TargetID, "flatten": true}, &ids); err != nil {
		return err
	}
	t.session = ids.SessionID
	return errors.Join(t.call("Runtime.enable", nil, nil), t.call("Log.enable", nil, nil),
		t.call("Emulation.setFocusEmulationEnabled", Params{"enabled": true}, nil))
}

// Close ends the browser and removes its profile.
func (t *Tab) Close() {
	if process := t.process.Process; process != nil {
		// Asked nicely, it takes its helper processes with it.
		if process.Signal(os.Interrupt) != nil {
			_ = process.Kill()
		}
		defer time.AfterFunc(10*time.Second, func() { _ = process.Kill() }).Stop()
		_ = t.process.Wait()
	}
	if t.socket != nil {
		_ = t.socket.CloseNow()
	}
	_ = os.RemoveAll(t.profile)
}

// Call runs a DevTools method, and decodes its answer into result unless that is nil.
func (t *Tab) Call(method string, params Params, result any) {
	if err := t.call(method, params, result); err != nil {
		t.fail(err)
	}
}

func (t *Tab) call(method string, params Params, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	t.calls++
	request := Params{"id": t.calls, "method": method, "params": params}
	if t.session != "" {
		request["sessionId"] = t.session
	}
	if err := wsjson.Write(ctx, t.socket, request); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	for {
		var reply struct {
			ID                    int
			Method                string
			Params, Result, Error json.RawMessage
		}
		switch err := wsjson.Read(ctx, t.socket, &reply); {
		case err != nil:
			return fmt.Errorf("%s: %w", method, err)
		case reply.Method == "Runtime.exceptionThrown",
			reply.Method == "Log.entryAdded" && strings.Contains(string(reply.Params), `"level":"error"`):
			t.Complaints = append(t.Complaints, string(reply.Params))
		case reply.ID != t.calls:
		case reply.Error != nil:
			return fmt.Errorf("%s: %s", method, reply.Error)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Result, result)
		}
	}
}
