package main

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"net"
	"sync"
	"time"
)

// A floor is the least that a Go chat server can do: one goroutine per
// connection, one write per line. It has no passwords, storage or queues, so
// a client that stops reading stalls the room. A server that packs several
// lines into one write can beat it at fanout.
type floor struct {
	mu    sync.RWMutex
	conns map[net.Conn]struct{}
}

func runFloor(args []string) error {
	fs := flag.NewFlagSet("floor", flag.ExitOnError)
	addrFlag := fs.String("addr", "", "loopback `IP:PORT` to listen on")
	lifetime := fs.Duration("lifetime", 10*time.Minute, "exit after this long")
	_ = fs.Parse(args) // exits on error

	addr, err := parseLoopback(*addrFlag)
	if err != nil {
		return err
	}
	if err := within("lifetime", *lifetime, time.Second, time.Hour); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", addr.String())
	if err != nil {
		return err
	}
	defer listener.Close()
	failure := make(chan error, 1)
	go func() { failure <- serveFloor(listener) }()
	select {
	case err := <-failure:
		return err
	case <-time.After(*lifetime):
		return nil
	}
}

func serveFloor(listener net.Listener) error {
	f := &floor{conns: map[net.Conn]struct{}{}}
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		go f.serve(conn)
	}
}

// serve ignores write errors: a dead connection fails its next read.
func (f *floor) serve(conn net.Conn) {
	defer conn.Close()
	lines := bufio.NewScanner(conn)
	lines.Buffer(make([]byte, 256), 4096)
	_, _ = io.WriteString(conn, "Name: ")
	if !lines.Scan() {
		return
	}
	name := lines.Text()
	f.enter(conn)
	defer f.leave(conn)
	_, _ = io.WriteString(conn, "> ")

	var out []byte
	for lines.Scan() {
		if text, ok := bytes.CutPrefix(lines.Bytes(), []byte("say ")); ok {
			out = fmt.Appendf(out[:0], "%s says, \"%s\"\r\n", name, text)
			f.broadcast(out)
		} else {
			out = append(append(out[:0], lines.Bytes()...), "\r\n"...)
			_, _ = conn.Write(out)
		}
	}
}

func (f *floor) enter(conn net.Conn) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.conns[conn] = struct{}{}
}

func (f *floor) leave(conn net.Conn) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.conns, conn)
}

func (f *floor) broadcast(line []byte) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	for conn := range f.conns {
		_, _ = conn.Write(line)
	}
}
