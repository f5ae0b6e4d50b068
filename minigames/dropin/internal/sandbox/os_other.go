//go:build !linux

package sandbox

import (
	"os"
	"os/exec"
)

func executable() (string, error) { return os.Executable() }

// dieWithParent does nothing: the child ends with its input, or at its own deadline.
func dieWithParent(*exec.Cmd) {}

func reserve(size int) ([]byte, error) { return make([]byte, size), nil }

// confine does nothing, so only the guest's own memory and stack are bounded.
func confine(uint64) error { return nil }

// useOneCore does nothing, since the child's own deadline needs a second.
func useOneCore() {}

// input is the child's standard input.
type input struct{}

func (input) Read(p []byte) (int, error) { return os.Stdin.Read(p) }
