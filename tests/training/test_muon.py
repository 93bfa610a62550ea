import pytest
import torch

from korrektur.training.muon import Muon


def moved(make_optimizer, shape):
    torch.manual_seed(0)
    start = torch.randn(shape)
    matrix = torch.nn.Parameter(start.clone())
    optimizer = make_optimizer([matrix])
    optimizer.param_groups[0]["lr"] = 0.1
    for _ in range(3):
        matrix.grad = torch.randn(shape)
        optimizer.step()
    return matrix.detach() - start


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("shape", [(8, 24), (24, 8)])
def test_it_takes_the_steps_of_torchs_own(shape, dtype):
    own = moved(lambda matrices: Muon(matrices, 0.05, dtype), shape)
    theirs = moved(
        lambda matrices: torch.optim.Muon(matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"), shape
    )
    assert (own - theirs).norm() < 0.05 * theirs.norm()
