//! The GLB container.

use crate::error::Fault;

const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// The JSON of a glTF or GLB file, and a GLB's binary chunk.
pub fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Fault> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let (Some(version), Some(length)) = (word(bytes, 4), word(bytes, 8)) else {
        return Err("the file is cut short within its GLB header".into());
    };
    if version != 2 {
        return Err(format!("GLB version {version} is not read; export it as glTF 2.0").into());
    }
    if length > bytes.len() {
        return Err(format!(
            "the file is cut short: it has {} of its {length} bytes",
            bytes.len()
        )
        .into());
    }
    let (mut json, mut binary) = (None, None);
    let mut at = HEADER_BYTES;
    while let Some(header) = bytes[..length].get(at..at + CHUNK_HEADER_BYTES) {
        let rest = &bytes[at + CHUNK_HEADER_BYTES..];
        let data = word(header, 0)
            .and_then(|size| rest.get(..size))
            .ok_or_else(|| {
                Fault::from("a chunk runs past the end of the file").at(format_args!("byte {at}"))
            })?;
        match &header[4..] {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => binary = binary.or(Some(data)),
            _ => {}
        }
        at += CHUNK_HEADER_BYTES + data.len();
    }
    Ok((json.ok_or("the GLB file has no JSON chunk")?, binary))
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
