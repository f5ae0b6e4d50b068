package main

import (
	"bufio"
	"context"
	_ "embed"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

//go:embed start-tinymux.sh
var startTinyMUX string

// withServer starts "parlor" by a command line, or "tinymux", afresh in dir, and
// stops it when fn returns or ctx is done.
func withServer(ctx context.Context, name string, parlor []string, dir string, fn func(options) error) error {
	port, err := freePort()
	if err != nil {
		return err
	}
	start := startParlor
	if name == "tinymux" {
		start = startRival
	}
	process, err := start(parlor, dir, port)
	if err != nil {
		return fmt.Errorf("starting %s: %w", name, err)
	}
	// Asked politely, TinyMUX may spin for ever, and spoil every later measurement.
	stop := func() { _ = process.Kill() }
	defer func() {
		stop()
		_, _ = process.Wait() // fails at once for TinyMUX, which is no child of ours
	}()
	defer context.AfterFunc(ctx, stop)()
	o, err := parseOptions(name, []string{
		"-addr", "127.0.0.1:" + port, "-profile", name, "-pid", strconv.Itoa(process.Pid), "-join-timeout", "10m", "-window", "16",
	})
	if err != nil {
		return err
	}
	return fn(o)
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

// startParlor lifts only the pacing and the per-address limits, as is done for TinyMUX.
func startParlor(command []string, dir, port string) (*os.Process, error) {
	return startListening(exec.Command(command[0], slices.Concat(command[1:], []string{
		"--db", filepath.Join(dir, "parlor.db"), "--listen", "127.0.0.1:" + port, "--web", "off", "--trusted", "127.0.0.0/8",
	})...), "Ctrl-C")
}

// startListening starts a server, and waits for the words that it prints once it is ready.
func startListening(cmd *exec.Cmd, ready string) (*os.Process, error) {
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if strings.Contains(lines.Text(), ready) {
			return cmd.Process, nil
		}
	}
	return nil, fmt.Errorf("it exited: %w", cmd.Wait())
}

func startRival(_ []string, dir, port string) (*os.Process, error) {
	// Files, not pipes: the server would inherit a pipe and hold it open.
	log, err := os.Create(filepath.Join(dir, "start.log"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	cmd := exec.Command("sh", "-c", startTinyMUX, "sh", dir, port)
	cmd.Stdout, cmd.Stderr = log, log
	runErr := cmd.Run()
	printed, err := os.ReadFile(log.Name())
	if runErr != nil || err != nil {
		return nil, fmt.Errorf("%s", printed)
	}
	text := strings.TrimSpace(string(printed))
	pid, err := strconv.Atoi(text[strings.LastIndexByte(text, '\n')+1:])
	if err != nil {
		return nil, err
	}
	return os.FindProcess(pid)
}
