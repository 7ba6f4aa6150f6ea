//! An allocator that puts large blocks in Linux's huge pages. With pages of 4 KiB, the page faults
//! for a large river and its route take longer than parsing the one and finding the other.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    ptr,
};

use rustix::mm::{self, Advice, MapFlags, MremapFlags, ProtFlags};

const HUGE_PAGE: usize = 2 << 20;
/// Every mapping starts at a multiple of this.
const SMALL_PAGE: usize = 4 << 10;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// The length of a block's own mapping, if it would fill half of that. Linux aligns a mapping to
/// huge pages only if its length is a whole number of them.
fn mapped_length(size: usize, align: usize) -> Option<usize> {
    (size >= HUGE_PAGE / 2 && align <= SMALL_PAGE).then(|| size.next_multiple_of(HUGE_PAGE))
}

/// New memory, full of zeros, or null.
fn map(length: usize) -> *mut u8 {
    let access = ProtFlags::READ | ProtFlags::WRITE;
    // SAFETY: the kernel chooses an unused place, and the advice changes only speed.
    unsafe {
        let start = mm::mmap_anonymous(ptr::null_mut(), length, access, MapFlags::PRIVATE);
        let _ = start.and_then(|start| mm::madvise(start, length, Advice::LinuxHugepage));
        start.unwrap_or(ptr::null_mut()).cast()
    }
}

// SAFETY: a block's layout alone says whether it is a mapping or belongs to `System`.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        let small = || unsafe { System.alloc(layout) };
        mapped_length(layout.size(), layout.align()).map_or_else(small, map)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        let small = || unsafe { System.alloc_zeroed(layout) };
        mapped_length(layout.size(), layout.align()).map_or_else(small, map)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block was allocated with this layout, and is not used again.
        unsafe {
            match mapped_length(layout.size(), layout.align()) {
                Some(length) => _ = mm::munmap(block.cast(), length),
                None => System.dealloc(block, layout),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the block was allocated with this layout, and `size` is valid for its alignment.
        // If there is no room, the block stays as it was.
        unsafe {
            match [layout.size(), size].map(|size| mapped_length(size, layout.align())) {
                [None, None] => System.realloc(block, layout, size),
                [Some(old), Some(new)] => mm::mremap(block.cast(), old, new, MremapFlags::MAYMOVE)
                    .map_or(ptr::null_mut(), |start| start.cast()),
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::HUGE_PAGE;

    #[test]
    fn a_block_keeps_its_contents_through_every_change_of_size() {
        let mut block = vec![7_u8];
        for size in [9, HUGE_PAGE / 2, HUGE_PAGE + 1, 5 * HUGE_PAGE, HUGE_PAGE, 9] {
            block.resize(size, 7);
            block.shrink_to_fit();
            assert!(block.try_reserve(isize::MAX as usize / 2).is_err());
            assert!(block == vec![7; size]);
        }
        assert!(vec![0_u8; HUGE_PAGE].iter().all(|&byte| byte == 0));
    }
}
