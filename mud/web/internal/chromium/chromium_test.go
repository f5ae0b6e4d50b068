package chromium_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheServerDoesNotLinkTheBrowserDriver(t *testing.T) {
	linked, err := exec.Command("go", "list", "-deps", "github.com/parlor-mud/parlor/cmd/parlor").Output()
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(string(linked), "chromedp") {
		t.Error("cmd/parlor imports chromedp")
	}
}
