//! An allocator that asks Linux for huge pages. With pages of 4 KiB, the page faults for a large
//! river and its route take longer than parsing the one and finding the other.

use std::alloc::{GlobalAlloc, Layout, System};

use rustix::{mm, param::page_size};

/// In bytes.
const HUGE_PAGE: usize = 2 << 20;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

// SAFETY: every call goes unchanged to the system's allocator, whose result is returned.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= HUGE_PAGE && !block.is_null() {
        let lead = block.addr() % page_size();
        let start = block.wrapping_sub(lead).cast();
        // SAFETY: the block lies in these pages, so they are mapped, and this advice changes neither
        // their contents nor their permissions. If it is refused, only speed is lost.
        let _ = unsafe { mm::madvise(start, lead + size, mm::Advice::LinuxHugepage) };
    }
    block
}
