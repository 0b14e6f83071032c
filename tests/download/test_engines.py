"""What each system will ask of its engine before it runs it, read with LLVM's tools."""
import hashlib
import os
import re
import struct
import subprocess
from pathlib import Path

import pytest

ENGINE = Path(os.environ["HEBBIAN_PORTABLE"], "hebbian_learning/libhebbian")
LINUX, WINDOWS, MACOS = (ENGINE.with_suffix(suffix) for suffix in (".so", ".dll", ".dylib"))
HEADER = Path(__file__).resolve().parents[2] / "filters/capi/hebbian.h"
INTERFACE = set(re.findall(r"HEBBIAN_API .*?(hebbian_\w+)\(", HEADER.read_text()))


def found(pattern, *command):
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return set(re.findall(pattern, printed, re.MULTILINE))


def half(architecture, folder):
    path = folder / architecture
    subprocess.run(["llvm-lipo", MACOS, "-thin", architecture, "-output", path], check=True)
    return path


def test_linux_needs_only_glibc_2_17():
    needed = found(r"NEEDED +(\S+)\.so", "llvm-objdump", "-p", LINUX)
    assert {"libc"} <= needed <= {"libc", "libm", "libpthread", "libdl", "ld-linux-x86-64"}
    versions = found(r"GLIBC_2\.(\d+)", "llvm-objdump", "-p", LINUX)
    assert max(map(int, versions)) <= 17
    # A symbol with no version would be one that glibc 2.17 does not have.
    assert not found(r" U ([^@\n]+)$", "llvm-nm", "--dynamic", LINUX)


def test_linux_exports_only_the_interface():
    assert found(r"(\S+)$", "llvm-nm", "--dynamic", "--defined-only", LINUX) == INTERFACE


def test_windows_needs_only_its_own_libraries_and_exports_only_the_interface():
    assert found(r"file format (\S+)", "llvm-objdump", "-p", WINDOWS) == {"coff-x86-64"}
    needed = found(r"DLL Name: (\S+)", "llvm-objdump", "-p", WINDOWS)
    assert {name for name in needed if not name.startswith("api-ms-win-")} == {"KERNEL32.dll"}
    assert found(r"Name: (\S+)", "llvm-readobj", "--coff-exports", WINDOWS) == INTERFACE


@pytest.mark.parametrize("architecture", ["arm64", "x86_64"])
def test_macos_needs_only_its_own_library_and_exports_only_the_interface(architecture, tmp_path):
    library = half(architecture, tmp_path)
    headers = "llvm-objdump", "--macho", "--private-headers", library
    assert found(r"^MH_MAGIC_64 +(\S+) .* (DYLIB) ", *headers) == {(architecture.upper(), "DYLIB")}
    assert found(r"(?:minos|LC_VERSION_MIN_MACOSX\n.*\n +version) (\S+)", *headers) == {"11.0"}
    assert found(r"cmd LC_\w+_DYLIB(?<!_ID_DYLIB)\n.*\n +name (\S+)", *headers) == {
        "/usr/lib/libSystem.B.dylib"}
    assert found(r"external \S+ \((.*)\)", "llvm-nm", "-m", "--undefined-only", library) == {
        "from libSystem"}
    # This leaves out the linker's own names, and the weak ones of C++, which zig cannot hide.
    assert found(r"^0x\S+ +_(?!__dso_handle|_mh_dylib)(\S+)$",
                 "llvm-objdump", "--macho", "--exports-trie", library) == INTERFACE


def test_the_signature_that_apple_silicon_demands_covers_every_byte(tmp_path):
    library = half("arm64", tmp_path)
    start, = map(int, found(r"LC_CODE_SIGNATURE\n.*\n +dataoff (\d+)",
                            "llvm-objdump", "--macho", "--private-headers", library))
    contents = library.read_bytes()
    code, signature = contents[:start], contents[start:]
    # Apple's SuperBlob, whose first entry is a CodeDirectory of the pages' SHA-256 sums.
    magic, _, _, kind, offset = struct.unpack_from(">5I", signature)
    assert (magic, kind) == (0xFADE0CC0, 0)
    magic, _, _, flags, sums, _, _, count, limit, _, method, _, page_bits = struct.unpack_from(
        ">9I4B", signature, offset)
    ad_hoc, sha256, page = 2, 2, 1 << page_bits
    assert (magic, flags & ad_hoc, method, limit) == (0xFADE0C02, ad_hoc, sha256, len(code))
    assert signature[offset + sums:][:32 * count] == b"".join(
        hashlib.sha256(code[at:at + page]).digest() for at in range(0, len(code), page))
