// Command pincount runs Pinning's solver on loops of any origin. It reads one PD
// code a line, such as [[1,4,2,3],[3,2,4,1]], with any words or numbers as arc
// labels. For each it prints four numbers, separated by tabs: the pinning number,
// and how many pinning sets there are in all, of that size, and with no pin to
// spare. The loop lies on a sphere, so the outer region counts like any other.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/parlor-mud/parlor/minigames/pinning/internal/loop"
	"github.com/parlor-mud/parlor/mud/text"
)

func main() {
	err := errors.New("it takes no arguments, and reads PD codes from standard input")
	if len(os.Args) == 1 {
		err = count(os.Stdin, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "pincount:", err)
		os.Exit(1)
	}
}

func count(in io.Reader, out io.Writer) error {
	lines, number := bufio.NewScanner(in), 1
	for ; lines.Scan(); number++ {
		line := strings.TrimSpace(text.Clean(lines.Text()))
		if line == "" {
			continue
		}
		diagram, err := parse(line)
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		ideal, all := diagram.Ideal(), 0
		for pins := range loop.Only(diagram.Regions()) {
			if ideal.Holds(pins) {
				all++
			}
		}
		if _, err := fmt.Fprintf(out, "%d\t%d\t%d\t%d\n", ideal.Par(), all, len(ideal.Least()), len(ideal.Minimal)); err != nil {
			return err
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("line %d: %w", number, err)
	}
	return nil
}

var (
	wholeCode   = regexp.MustCompile(`^[\[(]([ ,]*[\[(][^\[\]()]*[\])])*[ ,]*[\])]$`)
	oneCrossing = regexp.MustCompile(`[\[(]([^\[\]()]*)[\])]`)
)

func parse(line string) (*loop.Diagram, error) {
	if !wholeCode.MatchString(line) {
		return nil, errors.New("want only a PD code, such as [[1,4,2,3],[3,2,4,1]]")
	}
	var code [][4]string
	for i, crossing := range oneCrossing.FindAllStringSubmatch(line[1:], -1) {
		labels := strings.Fields(strings.ReplaceAll(crossing[1], ",", " "))
		if len(labels) != 4 {
			return nil, fmt.Errorf("crossing %d has %s, not 4", i+1, text.Count(len(labels), "arc"))
		}
		code = append(code, [4]string(labels))
	}
	return loop.New(code)
}
