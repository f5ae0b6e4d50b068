// Package doortest holds what the tests of the telnet and SSH doors share: a bare
// socket, and checks on the bytes that come from it.
package doortest

import (
	"bytes"
	"io"
	"net"
	"strings"
	"testing"
	"time"
)

// Patience only keeps a broken test from hanging.
const Patience = time.Minute

// Dial connects for the length of the test.
func Dial(t *testing.T, addr net.Addr) net.Conn {
	t.Helper()
	socket, err := net.Dial("tcp", addr.String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.Close() })
	if err := socket.SetDeadline(time.Now().Add(Patience)); err != nil {
		t.Fatal(err)
	}
	return socket
}

// ReadThrough reads through the next occurrence of want.
func ReadThrough(t *testing.T, in io.ByteReader, want string) string {
	t.Helper()
	var got []byte
	for !bytes.HasSuffix(got, []byte(want)) {
		b, err := in.ReadByte()
		if err != nil {
			t.Fatalf("waiting for %q: %v; got %q", want, err, got)
		}
		got = append(got, b)
	}
	return string(got)
}

// Contains stops the test unless got holds each of wants.
func Contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Fatalf("want %q in %q", want, got)
		}
	}
}

// Count stops the test unless got holds what just so many times.
func Count(t *testing.T, got, what string, want int) {
	t.Helper()
	if n := strings.Count(got, what); n != want {
		t.Fatalf("%q comes %d times, not %d, in %q", what, n, want, got)
	}
}
