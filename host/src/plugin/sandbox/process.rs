//! What the sandbox asks of the C library about the process's memory.

pub fn has_unlimited_addresses() -> bool {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointer is to a live value of the type that getrlimit fills in.
    let known = unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) } == 0;
    cfg!(target_pointer_width = "64") && known && limit.rlim_cur == libc::RLIM_INFINITY
}

/// Runs work that makes much garbage, and has glibc give it back to the kernel as it is freed.
pub fn frugally<T>(work: impl FnOnce() -> T) -> T {
    // Left alone, glibc raises this threshold as large blocks are freed, and then keeps them.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: mallopt takes no pointer, and holds the allocator's lock while it sets the value.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 64 << 10);
    }
    let result = work();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: malloc_trim has no preconditions; it only releases pages that are free.
    unsafe {
        libc::malloc_trim(0);
    }
    result
}
