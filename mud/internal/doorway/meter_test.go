package doorway

import (
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func newPacer() *Pacer {
	return &Pacer{
		log: slog.New(slog.DiscardHandler), trusted: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")},
		most: mostOwed, busyUntil: map[netip.Addr]time.Time{},
	}
}

// These tests run on synctest's clock, so their times are exact.
func TestAHouseholdSharesOnePace(t *testing.T) {
	for want, addrs := range map[time.Duration][]string{
		2 * time.Second: {"192.0.2.1", "192.0.2.2"},
		4 * time.Second: {"2001:db8::1", "2001:db8::2"},
	} {
		synctest.Test(t, func(t *testing.T) {
			p, began := newPacer(), time.Now()
			var flooding sync.WaitGroup
			for _, addr := range addrs {
				flooding.Go(func() {
					var err error
					for m := p.NewMeter(netip.MustParseAddr(addr)); err == nil; {
						err = m.Charge(64 << 10)
					}
					if !errors.Is(err, ErrFlood) {
						t.Error(err)
					}
				})
			}
			flooding.Wait()
			if took := time.Since(began); took.Round(time.Second) != want || len(p.busyUntil) > 0 {
				t.Errorf("%v were closed after %v, leaving %v", addrs, took, p.busyUntil)
			}
		})
	}
}

func TestHonestClientsNeverWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPacer()
		typist, paster := p.NewMeter(netip.MustParseAddr("192.0.2.1")), p.NewMeter(netip.MustParseAddr("192.0.2.1"))
		trusted := p.NewMeter(netip.MustParseAddr("10.0.0.1"))
		for range 100_000 {
			time.Sleep(time.Second / 30)
			before := time.Now()
			err := errors.Join(typist.Charge(StepCost+1), paster.Charge(16<<10), trusted.Charge(mostOwed))
			if err != nil || time.Since(before) > 0 {
				t.Fatalf("waited %v: %v", time.Since(before), err)
			}
			paster.Refund(16 << 10)
		}
	})
}

func TestStopEndsAWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newPacer().NewMeter(netip.MustParseAddr("192.0.2.1"))
		time.AfterFunc(time.Millisecond, m.Stop)
		for range 2 {
			if err := m.Charge(pacePerSecond); !errors.Is(err, net.ErrClosed) {
				t.Errorf("got %v", err)
			}
		}
	})
}
