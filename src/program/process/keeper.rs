//! The process that stands between whowins and a program, and kills whatever the program leaves.
//!
//! It is a fork that never execs, so it may not allocate or lock. It talks over one socket, the
//! lifeline. A byte from whowins, or the program's end, makes it kill every descendant and send the
//! program's wait status. If the lifeline closes instead, whowins has been killed, and the keeper
//! also removes the scratch folder.

use std::ffi::{CStr, CString};
use std::os::fd::RawFd;
use std::{io, mem, ptr};

use libc::{c_int, pid_t};

/// Where the keeper holds its end of the lifeline, having closed all else.
const LIFELINE: RawFd = 0;
/// Where a warm server finds the pipe of requests, and the pipe for its replies.
const SERVER_PIPES: [RawFd; 2] = [3, 4];

pub(super) struct Keeper {
    pub lifeline: RawFd,
    pub server_pipes: Option<[RawFd; 2]>,
    pub scratch: CString,
    pub file_bytes: u64,
    pub stack_bytes: Option<u64>,
    pub address_bytes: Option<u64>,
}

impl Keeper {
    /// Forks. Returns in the child, which is to become the program; the parent keeps it.
    ///
    /// # Safety
    /// Call it only between `fork` and `exec`.
    pub unsafe fn split(&self) -> io::Result<()> {
        // SAFETY: these are async-signal-safe calls on this process's own descriptors.
        unsafe {
            libc::setsid();
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
            match libc::fork() {
                -1 => Err(io::Error::last_os_error()),
                0 => {
                    self.prepare_program();
                    Ok(())
                }
                program => self.keep(program),
            }
        }
    }

    unsafe fn prepare_program(&self) {
        let limit = |bytes| libc::rlimit { rlim_cur: bytes, rlim_max: bytes };
        // SAFETY: as in `split`.
        unsafe {
            libc::setpgid(0, 0);
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            libc::setrlimit(libc::RLIMIT_CORE, &limit(0));
            libc::setrlimit(libc::RLIMIT_FSIZE, &limit(self.file_bytes));
            libc::signal(libc::SIGXFSZ, libc::SIG_DFL);
            for (resource, bytes) in
                [(libc::RLIMIT_STACK, self.stack_bytes), (libc::RLIMIT_AS, self.address_bytes)]
            {
                let mut now = limit(0);
                if let (Some(bytes), 0) = (bytes, libc::getrlimit(resource, &mut now)) {
                    now.rlim_cur = now.rlim_max.min(bytes);
                    libc::setrlimit(resource, &now);
                }
            }
            if let Some(pipes) = self.server_pipes {
                // Moved aside first, as either may stand where the other is to go.
                let aside = pipes.map(|pipe| libc::fcntl(pipe, libc::F_DUPFD_CLOEXEC, 5));
                for (pipe, place) in aside.into_iter().zip(SERVER_PIPES) {
                    libc::dup2(pipe, place);
                }
            }
        }
    }

    unsafe fn keep(&self, program: pid_t) -> ! {
        // SAFETY: as in `split`; each pointer is to a local of the stated size.
        unsafe {
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_NAME, c"keeper".as_ptr());
            libc::setpgid(program, program);
            libc::dup2(self.lifeline, LIFELINE);
            close_from(LIFELINE + 1);
            wait_or_kill(program);
            // The group of a child cannot be set once it has called exec with success.
            let has_never_started = libc::setpgid(program, program) == 0;
            let mut status = 0;
            libc::waitpid(program, &mut status, 0);
            kill_descendants(program);
            libc::write(LIFELINE, ptr::from_ref(&status).cast(), size_of::<c_int>());
            // `spawn` reports a failed exec only when the process that it made has ended.
            if has_never_started && libc::WIFEXITED(status) {
                libc::_exit(1);
            }
            // whowins kills the keeper once the folder is gone, so only its death ends this loop.
            while libc::read(LIFELINE, ptr::from_mut(&mut 0u8).cast(), 1) > 0 {}
            let words = [c"rm", c"-rf", c"--", self.scratch.as_c_str()].map(CStr::as_ptr);
            let words = [words[0], words[1], words[2], words[3], ptr::null()];
            libc::execvp(words[0], words.as_ptr());
            libc::_exit(1)
        }
    }
}

unsafe fn close_from(first: RawFd) {
    // SAFETY: nothing in the keeper uses these descriptors again.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(libc::SYS_close_range, first, c_int::MAX, 0) == 0 {
            return;
        }
        for descriptor in first..libc::getdtablesize().min(1 << 16) {
            libc::close(descriptor);
        }
    }
}

/// Returns once the program has ended, or has been killed as the lifeline stirred. It is not reaped.
unsafe fn wait_or_kill(program: pid_t) {
    extern "C" fn wake(_: c_int) {}
    // SAFETY: all-zero sets are valid, and are initialised before use.
    unsafe {
        let (mut all, mut all_but_child) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&mut all);
        libc::sigfillset(&mut all_but_child);
        libc::sigdelset(&mut all_but_child, libc::SIGCHLD);
        libc::sigprocmask(libc::SIG_SETMASK, &all, ptr::null_mut());
        libc::signal(libc::SIGCHLD, wake as extern "C" fn(c_int) as libc::sighandler_t);
        let mut ended: libc::siginfo_t = mem::zeroed();
        let peek = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        while libc::waitid(libc::P_PID, program as libc::id_t, &mut ended, peek) == 0
            && ended.si_signo == 0
        {
            let mut readable = mem::zeroed();
            libc::FD_SET(LIFELINE, &mut readable);
            let none = ptr::null_mut();
            let ready =
                libc::pselect(LIFELINE + 1, &mut readable, none, none, ptr::null(), &all_but_child);
            if ready > 0 {
                libc::kill(program, libc::SIGKILL);
                break;
            }
        }
    }
}

/// Orphans become the keeper's children, even those that left the program's process group.
unsafe fn kill_descendants(group: pid_t) {
    // SAFETY: `read` writes at most the buffer's length.
    unsafe {
        libc::kill(-group, libc::SIGKILL);
        while libc::waitpid(-1, ptr::null_mut(), libc::WNOHANG) >= 0 {
            let list = libc::open(c"/proc/thread-self/children".as_ptr(), libc::O_RDONLY);
            let mut bytes = [0u8; 4096];
            let Ok(len) = usize::try_from(libc::read(list, bytes.as_mut_ptr().cast(), bytes.len()))
            else {
                return;
            };
            libc::close(list);
            // A number that the buffer cut short has no space after it, and is another process's.
            let words = bytes[..len].split_inclusive(|&byte| byte == b' ');
            let whole = words.filter_map(|word| str::from_utf8(word.strip_suffix(b" ")?).ok());
            for child in whole.filter_map(|word| word.parse().ok()) {
                libc::kill(child, libc::SIGKILL);
            }
            if len > 0 {
                libc::waitpid(-1, ptr::null_mut(), 0);
            }
        }
    }
}
