package seating

import "testing"

func TestCodesAreReadAsPeopleTypeThem(t *testing.T) {
	table, game := Address{Code: "7KMQ2XBD"}, Address{"7KMQ2XBD", 12}
	for typed, want := range map[string]Address{
		"7KMQ2XBD": table, " 7kmq2xbd ": table, "7kmq-2xbd": table, "7KMQ2XBD.": table, "https://parlor.example/games/7kmq2xbd/": table,
		"7KMQ2XBD-12": game, "7kmq2xbd 12": game, "http://192.0.2.1:4080/7KMQ2XBD-12": game,
		"": {}, "whatevle": {}, "nim2": {}, "7KMQ2XB": {}, "7KMQ2XBDD": {}, "2.bench": {}, "7KMQ2XBD-": {},
	} {
		if got, ok := Parse(typed); got != want || ok != (want.Code != "") {
			t.Errorf("Parse(%q) = %v, %t, want %v", typed, got, ok, want)
		}
	}
}

func TestNewCodesDifferAndCanBeRead(t *testing.T) {
	seen := map[Code]bool{}
	for range 100 {
		code := NewCode()
		if got, _ := Parse(string(code)); got.Code != code || seen[code] {
			t.Fatalf("%q is read as %q, or has come twice", code, got)
		}
		seen[code] = true
	}
}
