//! Chooses vector instructions as the program runs.

/// As `fearless_simd::dispatch`, but on x86 for two levels and not four: each is compiled apart, at
/// every first build.
macro_rules! with_vectors {
    ($level:expr, $simd:pat => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match ($level.as_avx2(), $level.as_sse2()) {
            (Some(avx2), _) => fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || {
                    let $simd = avx2;
                    $body
                },
            ),
            (None, sse2) => {
                let $simd = sse2.expect("every x86-64 processor has SSE2");
                $body
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($level, $simd => $body);
        result
    }};
}

pub(crate) use with_vectors;
