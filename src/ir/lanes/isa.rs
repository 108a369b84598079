//! Picks the vector instructions at run time, so that one binary serves every processor.

/// An instruction set that this processor has.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Isa(Level);

#[derive(Debug, Clone, Copy)]
enum Level {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

impl Isa {
    /// The fastest comes first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;
        let levels = [
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, has!("avx512dq") && has!("avx512bw") && has!("avx512vl")),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, has!("avx2") && has!("fma")),
            (Level::Portable, true),
        ];
        levels.into_iter().filter(|(_, present)| *present).map(|(level, _)| Self(level))
    }

    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(Level::Portable))
    }

    /// Whether its vectors can shift each lane by a count of its own.
    pub fn has_wide_vectors(self) -> bool {
        !matches!(self.0, Level::Portable)
    }

    /// Only what is inlined into `work` gets the instructions.
    pub fn run(self, work: impl FnOnce()) {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512dq,avx512bw,avx512vl")]
        fn with_avx512(work: impl FnOnce()) {
            work();
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,fma")]
        fn with_avx2(work: impl FnOnce()) {
            work();
        }
        match self.0 {
            // SAFETY: only `available` makes this level, once it has detected the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(work) },
            Level::Portable => work(),
        }
    }
}
