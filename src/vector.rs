//! Chooses vector instructions as the program runs.

/// As `fearless_simd::dispatch`, but on x86 for two levels and not four: each is compiled apart, at
/// every first build.
macro_rules! with_vectors {
    ($level:expr, $simd:pat => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match ($level.as_avx2(), $level.as_sse2()) {
            (Some(avx2), _) => $crate::vector::compiled_for!(avx2, $simd => $body),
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

/// With AVX-512 as a third level, for the networks.
macro_rules! with_widest_vectors {
    ($level:expr, $simd:pat => $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx512) = $level.as_avx512() {
                break 'chosen $crate::vector::compiled_for!(avx512, $simd => $body);
            }
            break 'chosen $crate::vector::with_vectors!($level, $simd => $body);
        }
    };
}

#[cfg(target_arch = "x86_64")]
macro_rules! compiled_for {
    ($token:ident, $simd:pat => $body:expr) => {
        fearless_simd::Simd::vectorize(
            $token,
            #[inline(always)]
            || {
                let $simd = $token;
                $body
            },
        )
    };
}

#[cfg(target_arch = "x86_64")]
pub(crate) use compiled_for;
pub(crate) use {with_vectors, with_widest_vectors};
