"""Signing certificates. A self-made one shows tampering, but does not prove who signed."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import pkcs12

from core.errors import InputError
from core.files.disk import all_or_nothing, check_target, write_file

_VALID_FOR = timedelta(days=3650)
_LONGEST_NAME = 64


def make_identity(path: Path, name: str, password: str) -> Path:
    """Write the key and certificate, and beside them the public certificate alone, whose path is returned."""
    name, public = " ".join(name.split()), path.with_suffix(".crt")
    if not 0 < len(name.encode()) <= _LONGEST_NAME:
        raise InputError(f"A certificate needs a name, of at most {_LONGEST_NAME} characters.")
    if not password:
        raise InputError("The certificate needs a password.")
    if path.suffix.lower() not in (".p12", ".pfx"):
        raise InputError(f"The name of a signing certificate ends in .p12, unlike {path.name}.")
    for target in (path, public):
        check_target(target, new=True)
    key = rsa.generate_private_key(65537, 3072)
    certificate = _certify(key, name)
    encryption = serialization.BestAvailableEncryption(password.encode())
    content = pkcs12.serialize_key_and_certificates(name.encode(), key, certificate, None, encryption)
    with all_or_nothing():
        write_file(path, content, new=True, private=True)
        write_file(public, certificate.public_bytes(serialization.Encoding.PEM), new=True)
    return public


def _certify(key: rsa.RSAPrivateKey, name: str) -> x509.Certificate:
    subject, now = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)]), datetime.now(UTC)
    signing_only = x509.KeyUsage(
        digital_signature=True,
        content_commitment=True,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        key_cert_sign=False,
        crl_sign=False,
        encipher_only=False,
        decipher_only=False,
    )
    builder = x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
    builder = builder.not_valid_before(now - timedelta(days=1)).not_valid_after(now + _VALID_FOR)
    return builder.add_extension(signing_only, critical=True).sign(key, hashes.SHA256())
