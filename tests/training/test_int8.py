import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from korrektur.training.int8 import Int8Linear, is_int8_fastest  # noqa: E402

pytestmark = pytest.mark.skipif(not is_int8_fastest(torch.device("cpu"), torch.float32), reason="needs AVX2")


def error(found, expected):
    """The largest of any row, relative to that row."""
    return ((found - expected).norm(dim=1) / expected.norm(dim=1)).max().item()


@pytest.fixture
def layer():
    """Its rows have one huge channel, as RoBERTa's do."""
    torch.manual_seed(1)
    weight, bias, rows = torch.randn(96, 128), torch.randn(96), torch.randn(40, 128)
    rows[:, 5] = 200 + 30 * rows[:, 5]
    weight[:, 5] /= 200
    return weight, bias, rows, Int8Linear(weight, bias, rows.mean(0), rows.std(0))


def test_a_huge_channel_leaves_the_others_their_precision(layer):
    weight, bias, rows, linear = layer
    assert error(linear(rows), rows @ weight.T + bias) < 0.03


def test_small_gradients_keep_their_precision_beside_large_ones(layer):
    weight, _, rows, linear = layer
    gradients = torch.randn(40, 96) * torch.logspace(-9, 0, 40)[:, None]
    linear(rows.requires_grad_()).backward(gradients)
    assert error(rows.grad, gradients @ weight) < 0.03


def test_a_row_of_padding_gets_no_gradient(layer):
    _, _, rows, linear = layer
    linear(rows.requires_grad_())[:1].sum().backward()
    assert rows.grad[0].any() and not rows.grad[1:].any()
