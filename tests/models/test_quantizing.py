import pytest

torch = pytest.importorskip("torch")


@pytest.mark.parametrize("kernel", [True, False])
def test_outliers_do_not_drown_the_rest(monkeypatch, kernel):
    from spacy_disco.models import quantizing

    monkeypatch.setattr(quantizing, "has_integer_kernel", lambda: kernel)
    torch.manual_seed(0)
    layer, x = torch.nn.Linear(64, 32).requires_grad_(False), torch.randn(1, 20, 64)
    x[:, :, 5] *= 50
    x[:, 0] *= 100
    found = quantizing.Int8Linear(layer, x[0].abs().amax(0))(x)
    assert ((found - layer(x)).norm(dim=2) / layer(x).norm(dim=2)).median() < 0.04
