//! An allocator that weighs what each thread holds, and gives it no more than its cap.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    static CAP: Cell<isize> = const { Cell::new(isize::MAX) };
}

struct Capped;

// SAFETY: it counts or refuses, and leaves the rest to the system's allocator.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let held = HELD.get().saturating_add(layout.size() as isize);
        if held > CAP.get() && !std::thread::panicking() {
            return std::ptr::null_mut();
        }
        HELD.set(held);
        PEAK.set(PEAK.get().max(held));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Capped = Capped;

/// Going past `bytes` aborts the tests.
pub fn capped<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    CAP.set(HELD.get() + bytes as isize);
    let result = work();
    CAP.set(isize::MAX);
    result
}

/// The most bytes that `work` holds at once.
pub fn peak(work: impl FnOnce()) -> usize {
    let before = HELD.get();
    PEAK.set(before);
    work();
    (PEAK.get() - before) as usize
}

#[test]
fn the_cap_binds() {
    let fits =
        |bytes| capped(1000, || std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok());
    assert_eq!([fits(1000), fits(1001)], [true, false]);
    assert_eq!(peak(|| drop(std::hint::black_box(vec![1u8; 1000]))), 1000);
}
