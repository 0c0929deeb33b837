#!/bin/bash
# A sample job: two machines with four GPUs each, and one rank for each GPU.
# Build first, then in this folder: sbatch job.slurm
# Your site's documentation has its account, partition and module names.
#SBATCH --job-name=opencl-matmul
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=4
#SBATCH --time=00:05:00
##SBATCH --account=ACCOUNT
##SBATCH --partition=PARTITION
set -eu

# module load openmpi    # the same MPI that the lesson was built with

# Open MPI asks Slurm for the machines and the number of ranks. Every rank sees all four GPUs of
# its machine, and takes the one that matches its place there.
mpirun --bind-to none ../../build/bin/15_multiple_devices \
    --device gpu --size 16384 --step whole --step mpi --set CUTS=8
